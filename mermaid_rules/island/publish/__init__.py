"""What Mermaid Island adds to its printed edition."""
