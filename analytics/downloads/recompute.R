# Recomputes the report's main figures from this folder's CSV files, in base R: Rscript recompute.R
# It prints them as CSV. Bootstrap limits differ a little from the report's, since R draws other resamples.

read <- function(file) {
  lines <- readLines(file, encoding = "UTF-8", warn = FALSE)
  lines[1] <- sub("^\ufeff", "", lines[1])
  read.csv(text = lines, na.strings = "", encoding = "UTF-8")
}
say <- function(item, figure, value) cat(sprintf("%s,%s,%.8f\n", item, figure, value), sep = "")

answers <- subset(read("ratings_long.csv"), is_repeat == 0 & !is.na(clip))
codebook <- read("codebook.csv")
clips <- read("clips.csv")
cat("item,figure,value\n")

for (item in intersect(codebook$name[codebook$kind == "likert"], answers$question)) {
  given <- subset(answers, question == item & value %in% 1:5)
  score <- as.numeric(given$value)
  means <- tapply(score, given$clip, mean)
  say(item, c("mean", "sd"), c(mean(means), sd(means)))
  if (length(means) < 2 || length(unique(given$rater)) < 2 || var(score) == 0) next

  # ICC(3,k), with clips adjusted for raters so that a table with gaps uses every rating.
  fit <- anova(lm(score ~ factor(given$rater) + factor(given$clip)))
  per_clip <- (length(score) - length(unique(given$rater))) / fit$Df[2]
  k <- 1 / mean(1 / table(given$clip))
  icc <- function(f) k * (f - 1) / (k * (f - 1) + per_clip)
  f <- fit$`F value`[2]
  limits <- f * c(1 / qf(0.975, fit$Df[2], fit$Df[3]), qf(0.975, fit$Df[3], fit$Df[2]))
  say(item, c("icc3k", "icc3k_low", "icc3k_high", "f"), c(icc(c(f, limits)), f))
}

metrics <- function(label, fired) {
  tp <- sum(label & fired)
  c(accuracy = mean(label == fired), precision = tp / sum(fired), recall = tp / sum(label),
    specificity = sum(!label & !fired) / sum(!label), f1 = 2 * tp / (sum(label) + sum(fired)))
}

set.seed(1)
for (alarm in c("collision", "agitation")) {
  label <- clips[[paste0(alarm, "_label")]] == 1
  verdict <- clips[[paste0(alarm, "_verdict")]]
  scored <- !is.na(label) & verdict != "unobservable"
  if (!any(scored)) next
  label <- label[scored]
  fired <- verdict[scored] == "alarm"
  found <- metrics(label, fired)
  resamples <- replicate(10000, {
    drawn <- sample(length(label), replace = TRUE)
    metrics(label[drawn], fired[drawn])
  })
  limits <- apply(resamples, 1, quantile, c(0.025, 0.975), na.rm = TRUE)
  say(alarm, names(found), found)
  say(alarm, paste0(names(found), "_low"), limits[1, ])
  say(alarm, paste0(names(found), "_high"), limits[2, ])
}
