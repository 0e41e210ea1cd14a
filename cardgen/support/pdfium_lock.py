"""PDFium may be used by only one thread at a time."""

import threading

PDFIUM = threading.RLock()
