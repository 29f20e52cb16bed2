"""Turn a model into the files that readers load."""
