id: 29
