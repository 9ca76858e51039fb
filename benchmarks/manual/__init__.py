"""Questions put to an owner's manual, and real PDFs split into their sections."""
