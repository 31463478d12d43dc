# Times a peer's job and prints "WALL CPU" in seconds, for bench to read.
# It keeps the fastest of a few runs. factor scales a part of the job up to the whole.
timed <- function(job, factor = 1) {
  runs <- NULL
  while (NROW(runs) < 7 && sum(runs[, 1]) < 1.5) {
    used <- system.time(job())
    runs <- rbind(runs, c(used[["elapsed"]], used[["user.self"]] + used[["sys.self"]]))
  }
  cat(runs[which.min(runs[, 1]), ] * factor, "\n")
}
