"""ARPA, the text format in which KenLM, SRILM and other toolkits exchange back-off models."""
