"""`croupier contest`: a whole tournament of hand-ins, from a folder of them."""
