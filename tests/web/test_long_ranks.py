"""A rank of the file's own can be read on a card in the browser."""

RANKS = ["K", "T", "Roi", "Knight", "Cavaliere", "Wwwwwwwwwwwwwwww"]
DRAW = """async (ranks) => {
  const source = document.querySelector("link[href$='cards.css']").href.replace("css/cards.css", "js/cards.js");
  const { drawCard } = await import(source);
  const suits = [{ letter: "h", symbol: "♥", color: "red" }];
  const row = document.createElement("div");
  row.id = "faces";
  row.style.cssText = "position: fixed; inset: 0 auto auto 0; z-index: 99; display: flex; gap: 6px; align-items: start";
  document.body.append(row);
  return [90, 44].flatMap((width) => ranks.map((rank) => {
    const card = row.appendChild(drawCard(rank + "h", { suits }));
    card.style.setProperty("--card", `${width}px`);
    const index = card.querySelector(width > 55 ? ".fine .index" : ".bold .index");
    const [inner, outer] = [index, card].map((one) => one.getBoundingClientRect());
    const pixels = (index.getAttribute("font-size") * width) / 100;
    return [rank, index.textContent, index.hasAttribute("textLength"), pixels, inner.bottom <= outer.bottom];
  }));
}"""


def test_a_long_rank_is_written_large_and_unsquashed(page):
    page.goto("/")
    faces = page.evaluate(DRAW, RANKS)
    assert [text for rank, text, *_ in faces if rank == "Knight"] == ["Knight"] * 2
    for rank, _, squashed, pixels, inside in faces:
        assert inside and pixels > 9 and (len(rank) < 3 or not squashed), rank
