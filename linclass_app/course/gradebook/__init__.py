"""From a learning platform's zip of submissions to its gradebook."""
