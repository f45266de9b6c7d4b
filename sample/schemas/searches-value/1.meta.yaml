id: 33
