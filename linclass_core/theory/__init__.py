"""Small calculations that explain the methods: geometry, losses and projections."""
