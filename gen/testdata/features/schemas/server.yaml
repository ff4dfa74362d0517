name: com.example/library
title: Library
version: 1.10.0
description: Lends books.
instructions: |
  Call find_books first. Say "please", and keep `code` in backticks.
auth:
  member:
    description: A member's token.
    env: LIBRARY_TOKEN
