"""What a static site can do for a dialog."""

from linclass_app.dialogs.base import Host


class SiteHost(Host):
    has_links = True
    # Each route is a folder, and some web hosts lose the query in redirecting to one.
    route_ending = "/"
    local_advice = "Put the site on a web host, and share from there."
