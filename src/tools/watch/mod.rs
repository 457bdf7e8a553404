//! `veclife watch`: plays a field in the terminal.

mod screen;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use veclife_system::arguments::from_one_to;
use veclife_system::failure::Failure;
use veclife_system::full_screen::{FullScreen, window_size};
use veclife_system::output::print;

use crate::Field;
use crate::cli::engine::EngineArgs;
use crate::cli::input::InputArgs;
use crate::methods::run::Run;

/// Without `-k` a pattern gets this margin: a wider one would shrink it to a speck on screen.
const ENDLESS_MARGIN: usize = 32;
const FASTEST: usize = 1000;
/// Above this speed, a frame covers several generations.
const MOST_FRAMES_PER_SECOND: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Keys: space pauses, n steps, + and - change the speed, q quits.")]
pub struct Args {
    /// Stop after this many generations [default: run until quit]
    #[arg(short, long = "generations", value_name = "N")]
    k: Option<usize>,
    /// Generations per second, to start with
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = from_one_to(FASTEST as u32))]
    fps: usize,
    /// Start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    input: InputArgs,
}

struct Player<'a> {
    run: Run<'a>,
    generation: usize,
    last: usize,
    speed: usize,
    paused: bool,
    quit: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        let message = "watch needs a terminal; for a file, use `veclife run -o FILE.gif`";
        return Err(Failure::Usage(message.into()));
    }
    let mut field = args.input.load(args.k.unwrap_or(ENDLESS_MARGIN))?.field;
    let mut player = Player {
        run: Run::new(&mut field, args.engine.options(), 1),
        generation: 0,
        last: args.k.unwrap_or(usize::MAX),
        speed: args.fps,
        paused: args.paused,
        quit: false,
    };
    player.play().map_err(|error| Failure::Input(format!("the terminal failed: {error}")))?;
    // A run that ended by itself leaves its last frame on view.
    let field = player.run.unpack();
    let mut lines = if player.quit { Vec::new() } else { picture(field, window_size()) };
    lines.push(summary(field, player.generation));
    print(&(lines.join("\n") + "\n"))
}

impl Player<'_> {
    fn play(&mut self) -> io::Result<()> {
        let mut screen = FullScreen::enter()?;
        let mut last_step = Instant::now();
        while !self.quit && self.generation < self.last {
            screen.draw(&self.frame())?;
            let stride = self.speed.div_ceil(MOST_FRAMES_PER_SECOND);
            let pause = Duration::from_secs_f64(stride as f64 / self.speed as f64);
            // Given no time at all, crossterm does not look for a key.
            let wait = pause.saturating_sub(last_step.elapsed()).max(Duration::from_millis(1));
            // A resize is an event too: the next frame is drawn to the new size.
            if (self.paused || event::poll(wait)?)
                && let Event::Key(key) = event::read()?
            {
                self.press(key);
            }
            if !self.paused && !self.quit && last_step.elapsed() >= pause {
                last_step = Instant::now();
                self.advance(stride);
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) {
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => self.quit = true,
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => self.quit = true,
            KeyCode::Char(' ' | 'p') => self.paused = !self.paused,
            KeyCode::Char('n' | 's' | '.') | KeyCode::Right => {
                self.paused = true;
                self.advance(1);
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = (self.speed * 2).min(FASTEST),
            KeyCode::Char('-' | '_') | KeyCode::Down => self.speed = (self.speed / 2).max(1),
            _ => {}
        }
    }

    fn advance(&mut self, generations: usize) {
        let generations = generations.min(self.last - self.generation);
        self.run.advance(generations, &mut |_| true);
        self.generation += generations;
    }

    fn frame(&mut self) -> Vec<String> {
        let field = self.run.unpack();
        let (rows, columns) = window_size();
        let pace = if self.paused { "paused".into() } else { format!("{} a second", self.speed) };
        let scale = match screen::cells_a_dot(field, rows.saturating_sub(2), columns) {
            1 => String::new(),
            cells => format!(", a dot is {cells}x{cells} cells"),
        };
        let mut lines = picture(field, (rows, columns));
        lines.push(format!("{}, {pace}{scale}", summary(field, self.generation)));
        lines.push("space pause   n step   + - speed   q quit".into());
        lines.iter().map(|line| line.chars().take(columns).collect()).collect()
    }
}

/// Two lines are left for the status and the keys.
fn picture(field: &Field, (rows, columns): (usize, usize)) -> Vec<String> {
    screen::draw(field, rows.saturating_sub(2), columns)
}

fn summary(field: &Field, generation: usize) -> String {
    format!("generation {generation}, population {}", field.population())
}
