"""One queue of slow work, done by a process for each lane. Features bring their own tasks."""
