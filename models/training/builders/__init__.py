"""Functions that each build one English construction, without final punctuation."""
