"""The instructor's side: from a platform's download to its gradebook."""
