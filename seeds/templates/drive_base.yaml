format: 1
service: drive
name: drive_base
description: An empty Google Drive, model-written. Its first user is created with the environment.
tables: {}
