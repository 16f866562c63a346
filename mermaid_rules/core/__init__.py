"""What any game has. Private: the public names are in `mermaid_rules` itself."""
