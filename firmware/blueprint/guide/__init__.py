"""The Matrix Blueprint Guide, a PDF to print."""
