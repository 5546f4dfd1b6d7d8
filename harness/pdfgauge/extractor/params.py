"""The thresholds of the extractor's stages, in one object."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ExtractorParams:
    """Lengths are in ems (the font size) unless a unit is given. Shares run from 0 to 1."""

    # Reading a PDF's content.
    angle_step: int = 6  # The direction of text is rounded to so many degrees.
    max_kerning: float = 0.1  # Latin letters this close are joined into one piece.
    max_letter_spacing: float = 0.45  # Wider spacing between letters is a gap.
    max_rule_thickness: float = 3.5  # Points. A thicker shape is not a rule.
    min_rule_length: float = 3  # Points. A shorter shape is not a rule.

    # What a reader sees.
    max_colour_difference: float = 0.025  # Colours this near, in each of R, G and B, look the same.
    box_share: float = 0.85  # A shape that fills this much of its box is a box with round corners.
    max_fill_share: float = 0.9  # A fill over more of the page is its paper, and not shading.
    min_scan_pixels: int = 32  # A picture with fewer on its longer side is a tint, and no scan.

    # Routing: pictures that may hold text.
    min_text_curves: int = 10  # So many curves on a page with no text may be outlined letters.
    min_picture_short_side: float = 16  # Points. A thinner picture is an icon.
    min_picture_long_side: float = 110  # Points. A shorter picture is a logo.
    max_pictures: int = 400  # Further pictures on a page are ignored.
    written_over_share: float = 0.6  # Text over this much of its height makes it a background.

    # Routing: photographs. Previews have one pixel a point, and 256 shades.
    paper_share: float = 0.6  # Paper has this share of its pixels within `paper_shades`.
    paper_shades: int = 21  # The range of shades that counts as even paper.
    background_share: float = 0.45  # A background has this share within `background_shades`.
    background_shades: int = 41  # The range of shades that counts as one background.
    flat_share: float = 0.3  # Text on a background leaves this share of the pixels flat.
    flat_step: int = 4  # A pixel is flat if it differs from its neighbour by fewer shades.
    min_edge_pixels: int = 100  # Text on a background has so many pixels on sharp edges.
    edge_step: int = 60  # An edge is sharp if its sides differ by so many shades.

    # Routing: suspect fonts.
    unmapped_share: float = 0.25  # A font with more unmapped characters is unusable.
    min_unmapped: int = 20  # Fewer on a page are icons or the signs of a formula.
    min_characters_to_judge: int = 60  # Less text cannot be told from language.
    font_word_gap: float = 0.2  # A wider gap separates words in a font's text.
    max_accented_share: float = 0.4  # Real text has at most this share in U+A1 to U+2FF.
    min_vowel_share: float = 0.27  # Long Latin words have 0.35 or more, and random letters 0.23.
    max_inner_capital_share: float = 0.15  # More capitals after small letters are suspect.
    max_sign_share: float = 0.4  # Real text has at most this share of punctuation and symbols.
    max_mixed_script_share: float = 0.2  # A larger share in words that mix scripts is suspect.

    # The OCR fallback. A line's score, from 0 to 1, says how far its reading can be trusted.
    min_new_line_score: float = 0.7  # A line needs this to be added to a page that has text.
    min_judging_score: float = 0.7  # A line needs this to count against the text layer.
    min_illegible_lines: int = 3  # Fewer in a picture among text are not reported.
    bad_font_share: float = 0.25  # A line with more in bad fonts is replaced. Less is a formula.
    covered_share: float = 0.35  # A line is not read if the text layer covers this much of it.
    min_letter_pairs: int = 15  # Fewer pairs of letters cannot show that two texts agree.
    font_agreement: float = 0.68  # With OCR, a sound font reaches about 1 and a permuted one 0.2.
    line_agreement: float = 0.45  # The text layer has a line if it has this share of its pairs.
    picture_agreement: float = 0.8  # The same share for all the lines of a picture.
    min_number_confidence: float = 0.9  # A number read with less is listed for review.
    min_alike_cells: int = 2  # So many numbers of one form give a column its usual form.

    # Layout: segments.
    gutter: float = 0.72  # A wider gap ends a segment.
    number_gutter: float = 0.48  # The same between numbers, if the page draws its spaces.
    word_gap: float = 0.14  # A wider gap is a space.
    thin_word_gap: float = 0.1  # The same between whole words, or beside a number or an operator.
    kerned_word_gap: float = 0.21  # The same where most spaces are drawn, or beside CJK text.
    cjk_word_gap: float = 0.6  # The same next to an ideograph, where typesetters leave room.
    max_line_offset: float = 0.52  # Text further up or down is on another line.
    max_superscript_size: float = 0.85  # Smaller raised digits are an exponent.
    middle_height: float = 0.36  # From the baseline to the middle of the em square.
    min_superscript_rise: float = 0.18  # Small text this far above the baseline is raised.
    min_subscript_drop: float = 0.07  # Small text this far below the baseline is lowered.
    min_drop_cap_size: float = 1.7  # Times the size of the lines beside it.
    max_ruby_size: float = 0.7  # Smaller kana just above other text are ruby.

    # Layout: vertical text that is drawn one upright glyph at a time.
    min_stacked_glyphs: int = 3  # So many CJK glyphs under each other are vertical text.
    max_stack_step: float = 1.16  # Glyphs further apart need a stack three times as long.
    max_spaced_stack_step: float = 1.5  # Glyphs further apart are on horizontal lines.
    max_upright_width: float = 1.7  # Narrower horizontal text fits inside a vertical line.
    max_stacked_labels: int = 30  # Among horizontal text, no more stacks than this are labels.
    label_reach: float = 0.3  # Single glyphs this near to the side of a label belong to it.
    stack_reach: float = 2.6  # Single glyphs this near to the stacks are vertical too.

    # Layout: reading order.
    max_passage_gap: float = 0.8  # A wider gap between two lines has room for another one.
    max_passages: int = 400  # A page with more is ordered by geometry alone.
    min_ranked_share: float = 0.7  # An order is used only if it has this share of the segments.
    min_coherence: float = 0.5  # Less of the text drawn next to its neighbours is a random order.
    tags_advantage: float = 0.05  # The tags' order is used unless drawing is so much more coherent.
    min_column_ratio: float = 0.6  # A narrower column, against its neighbour, is a margin.
    min_crossings: int = 8  # So many steps between long lines side by side are a way of drawing.
    max_chance_share: float = 0.2  # In a random order, fewer lines precede the one under them.
    min_section_gap: float = 5  # A space across all columns of a scan ends them.
    min_interleaved_lines: int = 4  # Fewer lines of prose that are drawn row by row are rows.
    max_stray_offset: float = 0.4  # A value or bullet further up or down is not in a row.
    max_box_heading_gap: float = 3  # A heading is at most this far above its text.
    max_leading: float = 0.4  # Passages with no wider gap between them are one text.
    min_title_size: float = 1.5  # Times the body's. Such turned text in the margin is read first.
    min_line_numbers: int = 4  # Fewer numbers in a margin do not count its lines.
    min_numbered_lines: int = 15  # Numbers that count fewer lines are those of a list.
    max_drawn_between: int = 4  # Pieces with more objects between them were not drawn in turn.
    max_label_length: int = 80  # Characters. A longer text is not a figure's label.
    min_wrapped_starts: float = 0.4  # This share of prose's lines starts with no capital.
    min_running_line: int = 30  # Characters. Shorter lines may be labels that await values.
    max_text_columns: int = 24  # A line of more segments is a row of cells.
    max_marker_gap: float = 3  # A bullet or number is at most this far from its text.

    # Layout: columns.
    min_prose_width: float = 7.5  # A narrower line is a table's cell and not prose.
    full_line_share: float = 0.72  # A line of prose fills this much of its column.
    column_gutter: float = 0.648  # A narrower gap does not part the columns of a page.
    min_twin_ratio: float = 0.75  # Columns this near in width are set alike.
    row_slack: float = 0.1  # A cell this near in height to a line of prose is in its row.
    max_list_marker_width: float = 2.2  # A narrower column holds bullets or numbers.

    # Layout: where tables are.
    rule_tolerance: float = 2.5  # Points. Rules this close touch.
    max_rule_break: float = 6  # Points. A vertical rule may stop so far short of a horizontal one.
    max_rule_crossings: int = 250_000  # Rules that could cross more often are a figure.
    max_cell_padding: float = 12  # Points. The most room between a cell's side and its text.
    max_cells_in_row: int = 60  # A fill is compared with so many others that are level with it.
    max_section_height: float = 2.2  # A title in less room between two like grids joins them.
    max_section_width: float = 0.7  # A line across a larger share of a table is running text.
    max_section_lines: int = 2  # More lines across the columns end an unruled table.
    max_row_gap: float = 2.8  # A wider gap between rows ends an unruled table.
    max_repeated_row_gap: float = 4.5  # The same before a row that is aligned as the last is.
    max_wrap_gap: float = 0.6  # A line further under the last row is not part of it.
    max_table_size_change: float = 1.25  # Text so many times larger ends an unruled table.
    max_head_size: float = 1.12  # Larger text above a table is its title, and not a head.
    max_rule_overhang: float = 6  # A rule that passes a table by more belongs to the page.
    wide_column_gap: float = 1.5  # A narrower gap may be a space in justified text.
    min_unruled_rows: int = 3  # Fewer rows of words need rules to be a table.
    min_filled_share: float = 0.4  # A grid with text in fewer cells needs a head to be a table.
    max_chart_share: float = 0.75  # A chart has labels in fewer of its places.
    min_scale_ticks: int = 4  # So many numbers in equal steps are the scale of an axis.
    max_struck_share: float = 0.15  # A grid whose rules strike more of its texts is a chart.
    min_gutter_lines: int = 10  # So many lines that nothing links are apart, even in a table.
    max_gutter_tries: int = 40  # So many of the longest gaps are tried as a page's gutter.
    level_slack: float = 0.2  # Texts nearer in height than this are level.
    min_level_share: float = 0.8  # The columns of a table have this share of their lines level.
    min_prose_line: float = 8  # A shorter line is not running text.
    min_prose_spaces: int = 3  # Nor is a line with fewer spaces.
    min_prose_characters: int = 25  # Two longer lines may be prose that is drawn row by row.
    min_prose_fill: float = 0.75  # A line of running text fills this share of its column.
    max_prose_capitals: float = 0.7  # Entries, not prose, start more of their lines with a capital.
    min_prose_row_gap: float = 0.6  # Rows of running text need this much space between them.

    # Layout: the cells of a table.
    max_bullet_gap: float = 2.5  # A bullet further from text is a cell by itself.
    max_leader_step: float = 1.6  # Dots that are further apart are cells, and not a leader.
    min_column_width: float = 0.6  # Vertical rules that are nearer are a double rule.
    min_row_height: float = 0.6  # Horizontal rules that are nearer are a double rule.
    min_valley_width: float = 0.15  # Narrower white space does not part two columns.
    cell_gap_ratio: float = 1.1  # A space so many times wider than a letter may part two cells.
    max_head_lines: int = 8  # More lines are not the head of a table.
    centring_slack: float = 1.5  # A head this near to the middle of some columns spans them.
    min_line_step: float = 0.8  # Lines that are nearer overlap, and are in one row.
    max_wrap_step: float = 1.9  # The lines of one cell are at most so far apart.
    row_spacing: float = 0.2  # So much more than the least line spacing starts a row.
    min_wrapped_cell: float = 4  # A shorter line has not wrapped for lack of room.
    max_row_share: float = 0.7  # If more lines are drawn as one row, the drawing is by column.

    # Layout: watermarks and margins.
    min_watermark_size: float = 2.5  # Times the median size of the text.
    max_margin_size: float = 1.08  # Times the median size. Larger text is no head or foot.
    margin_share: float = 0.12  # The top margin, and the bottom one, as a share of the height.

    # Layout: where paragraphs end.
    min_wrapped_width: float = 7  # Narrower lines are not prose that has wrapped.
    min_wrapped_share: float = 0.6  # A line in mid-sentence is at least this share of the next.
    paragraph_size_change: float = 0.1  # A larger change of font size ends a paragraph.
    paragraph_gap: float = 0.2  # So much more than the usual line spacing ends a paragraph.
    sentence_gap: float = 0.13  # The same after the end of a sentence.
    mid_sentence_gap: float = 0.9  # The same inside a sentence.
    loose_line_spacing: float = 1.5  # Wider line spacing is usual only if the whole column has it.
    max_line_spacing: float = 2.6  # Wider line spacing always ends a paragraph.
    flush_tolerance: float = 0.3  # Justified lines end this close to each other.
    min_room: float = 1.5  # A line with this much room after the next word ends its paragraph.
    ragged_share: float = 0.2  # A full line may leave this share of its column empty.
    max_wrapped_gap: float = 5  # A line with wider gaps inside it is a row, and does not wrap.
    min_indent: float = 0.6  # A smaller shift of a line's start is no indent.
    max_indent: float = 5  # A larger shift makes room for a picture.
    max_dot_size: float = 9  # Points. A larger shape is no bullet.
    max_dots: int = 300  # Further dots on a page are a chart's.
    max_bullet_size: float = 0.55  # A larger shape before a line is a box to tick, or a key.
    max_dot_gap: float = 2.5  # A dot further from the start of a line is not its bullet.
    number_gap: float = 0.1  # A wider gap after a heading's number is a space, even in CJK.
    min_code_share: float = 0.4  # With no prose nearby, this share of a listing's lines has signs.

    # Roles: the body, furniture and notes.
    min_sentence_width: float = 22  # A narrower line by itself is a label and not prose.
    label_weight: float = 0.25  # Labels and cells count this much towards the body's type.
    min_body_share: float = 0.2  # Larger prose with this share of a page is that page's body.
    running_head_reach: int = 3  # Pages to compare on each side, since left and right may differ.
    furniture_share: float = 0.22  # Furniture is within this share of the height from the edge.
    wrapped_furniture_share: float = 0.15  # The same for furniture of several lines.
    max_furniture_bands: int = 3  # A margin has at most so many rows of furniture.
    furniture_gap: float = 0.7  # So much space divides furniture from the body.
    max_furniture_size: float = 1.25  # Times the size of the body text.
    max_footnote_size: float = 0.95  # Times the size of the body text.
    min_footnote_depth: float = 0.3  # Footnotes start below this share of the height.
    max_columns: int = 12  # So many of the lowest paragraphs include the last of each column.

    # Roles: headings, lists and continuations.
    heading_reach: int = 8  # Pages to look ahead before a kind of heading gets its level.
    min_heading_size: float = 1.12  # Times the size of the body text.
    min_faint_heading_size: float = 1.06  # Smaller text needs another sign to be a heading.
    min_display_size: float = 1.5  # Larger text may be a heading though it is a sentence.
    min_scanned_heading_size: float = 1.3  # The same for OCR, which measures sizes roughly.
    min_bold_heading_size: float = 0.88  # Smaller bold text is a label.
    max_size_noise: float = 0.04  # Sizes that differ by a smaller share are the same.
    max_heading_lines: int = 4  # A longer block of large text is a paragraph.
    max_heading_length: int = 200  # Characters.
    max_label_words: int = 6  # More words with a full stop are a sentence.
    max_bold_words: int = 22  # A longer bold text is a paragraph.
    max_faint_words: int = 14  # A longer line is no heading unless it is bold or large.
    max_heading_gap: float = 2.5  # A wider gap in a line divides the heads of columns.
    min_space_above: float = 0.3  # A heading in the body's size has so much more space above it.
    max_space_below: float = 5  # Text that is further below a block is not its section.
    min_nesting: float = 0.7  # A list item that starts so much later is nested.
    min_cut_line: float = 10.5  # A shorter last line hardly shows that its paragraph is cut.
    min_float_height: float = 4  # A smaller space inside a column does not cut a paragraph.
    min_cut_depth: float = 0.7  # A table that ends above this share of the height is complete.
    column_shift: float = 6  # Points. A table's columns may move so far from page to page.
