# Usage: quanteda.R TEXTS TOKENS JOB. JOB is "bigrams" or a phrase to find.
# TOKENS keeps the tokenised texts between runs; tokenising is not timed.
source("bench/peers/timing.R")
suppressMessages(library(quanteda))
args <- commandArgs(trailingOnly = TRUE)
if (!file.exists(args[2])) {
  saveRDS(tokens(readLines(args[1], encoding = "UTF-8")[-1]), args[2], compress = FALSE)
}
words <- readRDS(args[2])
if (args[3] == "bigrams") {
  words <- tokens_tolower(words)
  timed(function() featfreq(dfm(tokens_ngrams(words, 2), tolower = FALSE)))
} else {
  timed(function() as.data.frame(kwic(words, phrase(args[3]), window = 5)))
}
