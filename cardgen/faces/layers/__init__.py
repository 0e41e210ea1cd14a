"""Layer templates: YAML files of boxes, which become the same markup as any other template gives."""
