---@meta
-- What the workbench shows for a lesson's step, and for a sketch's model.

---Text with light markup. A blank line starts a paragraph, a line that starts with "- " is a bullet, and other line
---breaks and indentation count as one space. Inside a paragraph:
---
---    *italic*   **bold**   `code`   x^{2}   n_{00}   \* for the character itself
---    $a^k n(l^k p)$   mathematics: lone letters are italic, ^ and _ take one character or {several}, - is a minus
---
---Other symbols are written as themselves: Σ σ π √ · × ÷ ± ≤ ≥ ≈ → ⌊ ⌋ ∇ ∂ ½.
---@alias nb.Markup string

---A button that changes parameters. Its label and what it sets may be listed together: `{ "Raise it", level = 0.1 }`.
---@class nb.StepTry
---@field label? string By default, it names what is set.
---@field set? table<string, any>

---Something to try in a sketch. Its button sets it up, and its card then heads the panel.
---@class nb.Experiment
---@field title string On the button, so a few words.
---@field set table<string, any> Parameters, applied over the defaults.
---@field text? nb.Markup What to look for.
---@field try? nb.StepTry[] Buttons to compare with. Neighbours that set the same parameters share a row.
---@field controls? string[] Parameters whose controls are repeated on the card.
---@field lesson? string The name of a bundled lesson that explains it.

---One page of a lesson. The workbench shows its parts in the order of these fields.
---@class nb.Step
---@field title string
---@field set? table<string, any> Parameters, applied over the defaults when the step opens.
---@field text? nb.Markup
---@field equation? string|string[] Mathematics as between `$` signs, in a box, one line each.
---@field code? string Lua, in a box. The first line's indentation is taken off every line.
---@field ask? nb.Markup What the learner is to predict or do.
---@field try? nb.StepTry[]
---@field controls? string[] Parameters whose controls are repeated beside the text.
---@field answer? nb.Markup Hidden until the learner asks for it or presses a `try` button. Until then, or until
---a parameter of `controls` or `try` changes, the measurements and the figure's `secret` parts wait too.
---@field build? fun(p: table): any Takes the place of the sketch's own during this step.
---@field figure? fun(model: any, p: table, frame: nb.Frame): nb.Figure Says what to show during this step.
---@field draw? fun(canvas: nb.Image, model: any, frame: nb.Frame): any Or draws it, as a sketch's `draw` does.
---@field check? fun(t: any, model: any, p: table) Runs again when a parameter changes; its labelled figures are shown.
---@field exercise? nb.Exercise Code for the learner to write. Its pictures take the place of the step's own.

---Code for the learner to write, and how to judge it. Each answer runs in a Lua state of its own.
---@class nb.Exercise
---@field name string The learner's file is NAME.lua.
---@field starter string A chunk, which must not pass. Indentation that all its lines have is taken off.
---@field solution string One that passes. It is never shown.
---@field hints? nb.Markup[] Given one at a time.
---@field withhold? string[] What the answer may not use: "noise.fade", all of "noise", or a method such as "grid:blur".
---@field check fun(t: nb.ExerciseTester, answer: any, solution: any) Is given copies of what the two chunks return.
---@field picture? nb.ExercisePicture By default it follows from the calls that `check` makes.

---@class nb.ExercisePicture
---@field of? fun(answer: any): any Gives a function, field, grid, image or list of numbers; by default, the answer.
---@field from? number|number[] Where a function or field is drawn: a number for a curve, `{ x, y }` for a map.
---@field to? number|number[]
---@field whole? boolean Samples it only at whole numbers.
---@field ramp? nb.Ramp Of a map.
---@field range? number[] The values at the ramp's ends, or at those of a curve's axis.
---@field mark? fun(...): number, number? Gives the place in the picture of the arguments at which an answer failed.
---@field example? boolean Many answers are right, so the solution is shown as one of them, with no difference.

---The `t` of an exercise's check, which has `t.same` and `t.claim` as well.
---@class nb.ExerciseTester: nb.Tester

---@class nb.WorkbenchOctave
---@field field nb.Field Already scaled by its amplitude, so that the octaves add up to the whole.
---@field frequency number Cells for each unit of the grid's rectangle.

---One piece of "The science".
---@class nb.SciencePart
---@field heading? string
---@field text? nb.Markup
---@field equation? string|string[]

---A model that is a table may hold one of these as `workbench`. It overrides what the workbench finds by itself in the
---field or grid that is shown.
---@class nb.WorkbenchParts
---@field grid? nb.Grid For the histogram and statistics.
---@field field? nb.Field For the proven range.
---@field range? number[] {low, high}: the histogram's axis, in place of the proven range.
---@field reach? number The octave graph runs this far on either side of 0. Default: as far as the grid does.
---@field level? number The histogram is blue below it.
---@field octaves? fun(): nb.WorkbenchOctave[] For the octave graph.
---@field checks? fun(): table[] For "Model check", as `nb.model_checks.list` gives them.
---@field science? nb.SciencePart[]
---@field caption? string Shown in the playback bar.
---@field charts? boolean False hides the charts.
