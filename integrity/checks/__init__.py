"""The tests, one to a file. Each is found here by `integrity.catalogue`."""
