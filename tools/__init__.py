"""What build.py does to set up a checkout. None of it ships in the wheel."""
