"""All contact with WeasyPrint: loading it, its log, its box tree and the patches to it."""
