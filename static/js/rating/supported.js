// Tells a browser that is too old so, before she has answered anything. It is a classic script, which any browser runs.
// `aspect-ratio` came with Safari 15, Chrome 88 and Firefox 89, which have all that the rating pages use.
// biome-ignore lint/complexity/useOptionalChain: The browsers that this must reach cannot parse `?.`.
if (!(window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1"))) {
  document.documentElement.className = "too-old";
}
