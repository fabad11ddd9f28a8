"""Maps of a whole adventure, or of as much as a hero has explored.

    seen = chart(adventure, visited={"porch", "hall"}, here="hall")
    print(draw_text(seen, width=80))

`chart` decides what is shown and where. Each `draw_` function turns a Chart into a string.
"""

from rushlight.workshop.maps.charts import Chart, Place, chart
from rushlight.workshop.maps.mermaid import draw_mermaid
from rushlight.workshop.maps.svg import draw_svg
from rushlight.workshop.maps.text import draw_text

__all__ = ["Chart", "Place", "chart", "draw_mermaid", "draw_svg", "draw_text"]
