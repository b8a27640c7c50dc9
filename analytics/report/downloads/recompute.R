# Recomputes the report's main figures from this folder's CSV files, in base R: Rscript recompute.R
# It prints them as CSV. Limits that come from random draws differ a little from the report's, since R draws others.

read <- function(file) {
  lines <- readLines(file, encoding = "UTF-8", warn = FALSE)
  lines[1] <- sub("^\ufeff", "", lines[1])
  read.csv(text = lines, na.strings = "", encoding = "UTF-8")
}
say <- function(item, figure, value) cat(sprintf('"%s",%s,%.8f\n', gsub('"', '""', item), figure, value), sep = "")

answers <- subset(read("ratings_long.csv"), is_repeat == 0 & !is.na(clip))
codebook <- read("codebook.csv")
clips <- read("clips.csv")
cat("item,figure,value\n")
set.seed(1)

for (item in intersect(codebook$name[codebook$kind == "likert"], answers$question)) {
  given <- subset(answers, question == item & value %in% 1:5)
  score <- as.numeric(given$value)
  means <- tapply(score, given$clip, mean)
  say(item, c("mean", "sd"), c(mean(means), sd(means)))
  if (length(means) < 2 || length(unique(given$rater)) < 2 || var(score) == 0) next

  # Clips are adjusted for raters, and raters for clips, so that a table with gaps uses every rating.
  clip <- factor(given$clip)
  rater <- factor(given$rater)
  fit <- anova(lm(score ~ rater + clip))
  if (!"clip" %in% rownames(fit) || fit["Residuals", "Df"] < 1) next
  rows <- rbind(fit["clip", ], anova(lm(score ~ clip + rater))["rater", ], fit["Residuals", ])
  squares <- rows$`Mean Sq`
  df <- rows$Df
  per_clip <- (length(score) - nlevels(rater)) / df[1]
  per_rater <- (length(score) - nlevels(clip)) / df[2]

  # k is the harmonic mean of the raters per clip, and q says how far the clips differ in their raters.
  weights <- prop.table(table(clip, rater), 1)
  k <- 1 / mean(1 / table(clip))
  q <- round(1 / k - (sum(colSums(weights)^2) - sum(weights^2)) / (nlevels(clip) * (nlevels(clip) - 1)), 12)
  icc <- function(q, of_clips, of_raters, of_error) {
    clip_variance <- (of_clips - of_error) / per_clip
    total <- clip_variance + q * pmax(0, of_raters - of_error) / per_rater + of_error / k
    ifelse(total > 0, clip_variance / total, -Inf)
  }

  f <- squares[1] / squares[3]
  consistency <- icc(0, f * c(1, 1 / qf(0.975, df[1], df[3]), qf(0.975, df[3], df[1])), 0, 1)
  leading <- consistency
  if (q > 0) {
    drawn <- lapply(1:3, function(row) squares[row] * df[row] / rchisq(40000, df[row]))
    limits <- quantile(icc(q, drawn[[1]], drawn[[2]], drawn[[3]]), c(0.025, 0.975), type = 1)
    leading <- c(icc(q, squares[1], squares[2], squares[3]), limits)
  }
  say(item, c("iccqk", "iccqk_low", "iccqk_high"), leading)
  say(item, c("icc3k", "icc3k_low", "icc3k_high", "f"), c(consistency, f))
}

# An unobservable clip is neither an alarm nor quiet, and so counts as not right (intention to diagnose).
metrics <- function(label, verdict) {
  fired <- verdict == "alarm"
  tp <- sum(label & fired)
  tn <- sum(!label & verdict == "quiet")
  c(accuracy = (tp + tn) / length(label), precision = tp / sum(fired), recall = tp / sum(label),
    specificity = tn / sum(!label), f1 = 2 * tp / (sum(label) + sum(fired)))
}

say_performance <- function(item, label, verdict, suffix = "") {
  if (!length(label)) return()
  found <- metrics(label, verdict)
  resamples <- replicate(10000, {
    drawn <- sample(length(label), replace = TRUE)
    metrics(label[drawn], verdict[drawn])
  })
  limits <- apply(resamples, 1, quantile, c(0.025, 0.975), na.rm = TRUE)
  say(item, paste0(names(found), suffix), found)
  say(item, paste0(names(found), suffix, "_low"), limits[1, ])
  say(item, paste0(names(found), suffix, "_high"), limits[2, ])
}

profiles <- unique(clips$profile)
alarms <- sub("_verdict$", "", grep("_verdict$", names(clips), value = TRUE))
for (profile in profiles) {
  for (alarm in alarms) {
    item <- if (length(profiles) > 1) paste0(alarm, ": ", profile) else alarm
    label <- clips[[paste0(alarm, "_label")]] == 1
    verdict <- clips[[paste0(alarm, "_verdict")]]
    labelled <- clips$profile == profile & !is.na(label)
    say_performance(item, label[labelled], verdict[labelled])
    observed <- labelled & verdict != "unobservable"
    if (any(observed != labelled)) say_performance(item, label[observed], verdict[observed], "_observed_only")
  }
}
