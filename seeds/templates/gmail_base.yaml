format: 1
service: gmail
name: gmail_base
description: An empty Gmail mailbox, model-written.
tables: {}
