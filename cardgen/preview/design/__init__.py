"""What the Design view shows, and the changes that it makes to a deck's YAML files."""
