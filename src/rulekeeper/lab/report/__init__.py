"""What a study found: as sentences, figures and a page."""
