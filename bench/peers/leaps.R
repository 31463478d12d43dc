# The best subset of each size. Argument: a CSV file whose target is y.
source("bench/peers/timing.R")
table <- read.csv(commandArgs(trailingOnly = TRUE)[1])
x <- as.matrix(table[names(table) != "y"])
timed(function() summary(leaps::regsubsets(x, table$y, nvmax = ncol(x), really.big = TRUE)))
