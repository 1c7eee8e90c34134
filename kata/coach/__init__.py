"""The student's side: a workspace, its verdict, and the screen that shows it."""
