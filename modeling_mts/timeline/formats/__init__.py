"""One reader a format. Each imports its parser only when it is used."""
