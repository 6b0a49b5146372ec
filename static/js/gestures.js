// Turns pointers and keys on a board into taps and drags.

// A drag takes a tile only near its centre, in cells. A diagonal passes 0.71 from the centres
// of the tiles beside it, so this leaves room for a careless finger.
const REACH = { 4: 0.5, 8: 0.39 };
const SAMPLE_SPACING = 0.1;
const ARROWS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

/** `handlers` has tap(cell), dragStart(cell), dragOver(cell), dragEnd() and dragCancel(). */
export function watchPointer(grid, board, ways, handlers) {
  let press = null;

  function moveTo(point) {
    // A fast finger reports few points, so walk the line between them.
    const [down, across] = [point[0] - press.point[0], point[1] - press.point[1]];
    const samples = Math.ceil(Math.hypot(down, across) / SAMPLE_SPACING);
    for (let sample = 1; sample <= samples; sample++) {
      const share = sample / samples;
      const cell = cellNear(press.point[0] + down * share, press.point[1] + across * share);
      if (cell === undefined || cell === press.cell) continue;
      if (!press.dragging) handlers.dragStart(press.cell);
      Object.assign(press, { cell, dragging: true });
      handlers.dragOver(cell);
    }
    press.point = point;
  }

  function cellNear(row, col) {
    const cell = board.cellAt(Math.floor(row), Math.floor(col));
    const fromCentre = Math.hypot((row % 1) - 0.5, (col % 1) - 0.5);
    return board.isOpen(cell) && fromCentre <= REACH[ways] ? cell : undefined;
  }

  grid.addEventListener("pointerdown", (event) => {
    const point = board.locate(event);
    const cell = board.cellAt(Math.floor(point[0]), Math.floor(point[1]));
    if (press || event.button !== 0 || !board.isOpen(cell)) return;
    press = { id: event.pointerId, point, cell, dragging: false };
    grid.setPointerCapture(event.pointerId);
  });

  grid.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    for (const move of [...(event.getCoalescedEvents?.() ?? []), event]) moveTo(board.locate(move));
  });

  grid.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    moveTo(board.locate(event));
    if (press.dragging) handlers.dragEnd();
    else handlers.tap(press.cell);
    press = null;
  });

  grid.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.id) return;
    if (press.dragging) handlers.dragCancel();
    press = null;
  });

  // Chrome takes a fast drag for a fling, whatever touch-action says, and swallows the next tap.
  grid.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  // Leave the focus in the Word box, so that Enter still sends the word.
  grid.addEventListener("mousedown", (event) => event.preventDefault());

  // Space and screen readers click with no pointer.
  grid.addEventListener("click", (event) => {
    const cell = board.cellOf(event.target);
    if (event.detail === 0 && board.isOpen(cell)) handlers.tap(cell);
  });
}

/** The board is one tab stop, and arrow keys move within it. */
export function watchArrowKeys(grid, board) {
  board.tileElement(0).tabIndex = 0;
  grid.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [row, col] = board.place(board.cellOf(event.target));
    const [down, across] = ARROWS[event.key];
    const next = board.cellAt(row + down, col + across);
    if (next === undefined) return;
    grid.querySelector("[tabindex='0']").tabIndex = -1;
    board.tileElement(next).tabIndex = 0;
    board.tileElement(next).focus();
  });
}
