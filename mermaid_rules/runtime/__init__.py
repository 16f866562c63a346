"""Worker processes, clusters and caches. This package is private."""
