"""Why a model of many features answers as it does: its weights, one example's contributions, and its mistakes."""
