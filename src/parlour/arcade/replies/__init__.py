"""The JSON that the arcade sends. Each reply is checked against its model as it leaves.

`/openapi.json`, the page's types and docs/http.md are all made from these.
"""
