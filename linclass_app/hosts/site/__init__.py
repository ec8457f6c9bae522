"""`linclass build`: the app as static files. What runs in them is in hosts/worker and static/hosts/site."""
