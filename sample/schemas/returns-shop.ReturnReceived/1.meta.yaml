id: 21
