"""What Abandon Ship adds to its printed edition."""
