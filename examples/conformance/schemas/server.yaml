name: com.example/conformance
title: Conformance
version: 1.0.0
description: The tools, prompts and resources that the official MCP conformance suite asks for.
