"""Background work: the queue, a worker's attempt at a job, the handler of each kind of job, and housekeeping."""
