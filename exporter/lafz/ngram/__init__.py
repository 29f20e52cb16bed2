"""Count, estimate and prune n-grams, in numpy."""
