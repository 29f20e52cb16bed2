"""Language profiles, and the rules that turn lines into tokens."""
