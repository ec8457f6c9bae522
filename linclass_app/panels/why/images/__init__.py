"""Why a model of images answers as it does: what it has learned, one example, its mistakes, and one's own drawing."""
