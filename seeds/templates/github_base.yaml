format: 1
service: github
name: github_base
description: An empty GitHub. Its first user has no repositories.
tables: {}
