"""Each page is a function from what was asked to the values that its template shows."""
