id: 36
