"""What the batch functions and the environments share."""
