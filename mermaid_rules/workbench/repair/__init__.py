"""The smallest change that makes a record legal, or claims true."""
