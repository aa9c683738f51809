"""What an ended game leaves: payment, ratings and lists."""
