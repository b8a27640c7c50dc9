"""The REST endpoints for videos, uploads, runs and profiles.

The docstrings of views, actions and serializers are published in the OpenAPI schema. Notes for developers are comments.
"""
