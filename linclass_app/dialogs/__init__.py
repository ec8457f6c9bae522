"""The dialogs that Python lays out, one file each, for every host. static/js/dialogs shows them."""
