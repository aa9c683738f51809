"""What scripts/smoke checks in a deployment."""
