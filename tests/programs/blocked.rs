// blocked.c's cases for Rust. Usage: blocked mutex|channel SECONDS
use std::sync::{mpsc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

static TABLE: Mutex<(f64, f64)> = Mutex::new((0.0, 0.0));

#[inline(never)]
fn rebuild() -> f64 {
    let began = Instant::now();
    thread::sleep(Duration::from_millis(30));
    began.elapsed().as_secs_f64()
}

#[inline(never)]
fn append() -> f64 {
    let began = Instant::now();
    while began.elapsed() < Duration::from_millis(10) {}
    began.elapsed().as_secs_f64()
}

#[inline(never)]
fn noise() {
    loop {
        let began = Instant::now();
        while began.elapsed() < Duration::from_micros(200) {}
        thread::sleep(Duration::from_millis(1));
    }
}

#[inline(never)]
fn handle(how: &str, answers: &mpsc::Receiver<()>) {
    if how == "mutex" {
        drop(TABLE.lock());
    }
    answers.recv().unwrap();
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (ask, jobs) = mpsc::channel::<()>();
    let (tell, answers) = mpsc::channel();
    thread::spawn(noise);
    thread::spawn(move || {
        for () in jobs {
            let mut times = TABLE.lock().unwrap();
            tell.send(()).unwrap();
            times.0 += rebuild();
            times.1 += append();
            drop(times);
            tell.send(()).unwrap();
        }
    });
    let began = Instant::now();
    while began.elapsed().as_secs_f64() < arguments[2].parse().unwrap() {
        ask.send(()).unwrap();
        answers.recv().unwrap();
        handle(&arguments[1], &answers);
    }
    let times = TABLE.lock().unwrap();
    println!("{{\"rebuild\": {:.3}}}", times.0 / (times.0 + times.1));
}
