format: 1
service: sheets
name: sheets_base
description: A Google Sheets account with no spreadsheets, model-written.
tables: {}
